//! Which of point and comma a sheet puts before decimals.

/// The decimal mark, if the numbers that can be read only one way all agree on one.
pub fn agreed<'c>(cells: impl Iterator<Item = &'c str>) -> Option<char> {
    let mut marks = cells.filter_map(telling_mark);
    marks.next().filter(|&first| marks.all(|mark| mark == first))
}

/// The digits and marks that a cell starts with.
fn digits_of(cell: &str) -> &str {
    let unsigned = cell.trim_start_matches(['+', '-', '−']);
    &unsigned[..unsigned
        .find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',')
        .unwrap_or(unsigned.len())]
}

/// Whether the one mark in a number could stand before decimals or before thousands.
pub fn is_ambiguous(cell: &str) -> bool {
    digits_of(cell).split_once(['.', ',']).is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.len() == 3
            && !rest.contains(['.', ','])
    })
}

/// A number with a decimal point, and perhaps a unit, so that it reads one way: 1.225 is 1.2250.
pub fn unambiguous(mut number: String) -> String {
    if let Some(point) = number.find(['.', ',']).filter(|_| is_ambiguous(&number)) {
        number.insert(point + 4, '0');
    }
    number
}

/// The decimal mark, if this cell is a number that can be read only one way and shows it.
fn telling_mark(cell: &str) -> Option<char> {
    let digits = digits_of(cell);
    let (before, after) = digits.rsplit_once(['.', ','])?;
    let mark = char::from(digits.as_bytes()[before.len()]);
    if before.contains(mark) {
        // Only the mark of thousands comes twice.
        return (after.len() == 3).then_some(if mark == ',' { '.' } else { ',' });
    }
    (!after.is_empty() && !is_ambiguous(cell)).then_some(mark)
}
