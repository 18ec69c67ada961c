//! From text to a tree. Letter case and spaces do not matter.
//!
//! ```text
//! comparison = sum [(">=" | ">" | "<=" | "<" | "==" | "!=") sum]
//! sum        = product {("+" | "-") product}
//! product    = atom {("*" | "/") atom}
//! atom       = ("+" | "-") atom | "(" comparison ")" | ("min" | "max") "(" comparison "," comparison ")"
//!            | name | number | [number] "d" (number | "%") {"!" | ("kh" | "kl" | "dh" | "dl") [number]}
//! ```

use super::{
    expression::{COMPARISONS, Node, Operator},
    pool::{Keep, Pool},
    size::LARGEST,
};
use crate::{Invalid, Name, invalid::ensure};

const MOST_CHARACTERS: usize = 500;
const MOST_DICE: i64 = 10_000;
const MOST_SIDES: i64 = 1_000_000;

pub(super) fn parse(text: &str, names: &[Name]) -> Result<Node, Invalid> {
    ensure!(
        text.chars().nth(MOST_CHARACTERS).is_none(),
        [],
        "the expression is longer than the limit of {MOST_CHARACTERS} characters",
        "join like dice, as in `3d6` for `d6 + d6 + d6`"
    );
    let text = text.trim().to_lowercase().replace(['−', '–'], "-").replace('×', "*");
    let mut parser = Parser { text: &text, rest: &text, names, dice: 0 };
    let node = parser.comparison()?;
    if parser.rest.is_empty() { Ok(node) } else { Err(parser.expected("`+`, `-`, `*` or `/`")) }
}

struct Parser<'a> {
    text: &'a str,
    /// What is not yet read. It never starts with a space.
    rest: &'a str,
    names: &'a [Name],
    /// How many have been read.
    dice: i64,
}

impl Parser<'_> {
    fn comparison(&mut self) -> Result<Node, Invalid> {
        let left = self.sum()?;
        match COMPARISONS.iter().find(|(symbol, _)| self.eat(symbol)) {
            Some(&(_, holds)) => Ok(binary(Operator::Compare(holds), left, self.sum()?)),
            None => Ok(left),
        }
    }

    fn sum(&mut self) -> Result<Node, Invalid> {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Node, Invalid> {
        self.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Self::atom)
    }

    fn chain(
        &mut self,
        operators: [(&str, Operator); 2],
        operand: fn(&mut Self) -> Result<Node, Invalid>,
    ) -> Result<Node, Invalid> {
        let mut node = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            node = binary(operator, node, operand(self)?);
        }
        Ok(node)
    }

    fn atom(&mut self) -> Result<Node, Invalid> {
        if self.eat("+") {
            return self.atom();
        }
        if self.eat("-") {
            return Ok(Node::Negated(self.atom()?.into()));
        }
        if self.eat("(") {
            return Ok(Node::Bracketed(self.closed_by(")")?.into()));
        }
        for (opening, operator) in [("min(", Operator::Min), ("max(", Operator::Max)] {
            if self.eat(opening) {
                return Ok(binary(operator, self.closed_by(",")?, self.closed_by(")")?));
            }
        }
        if let Some(named) = self.name() {
            return Ok(named);
        }
        let count = self.number()?;
        let is_word = |rest: &str| rest.starts_with(char::is_alphabetic);
        if self.rest.strip_prefix('d').is_some_and(|sides| !is_word(sides)) {
            self.eat("d");
            return self.pool(count.unwrap_or(1)).map(Node::Pool);
        }
        match count {
            Some(number) => Ok(Node::Number(number)),
            None if is_word(self.rest) => Err(self.unknown_name()),
            None => Err(self.expected("dice such as `3d6`, a number or a name")),
        }
    }

    fn closed_by(&mut self, symbol: &str) -> Result<Node, Invalid> {
        let node = self.comparison()?;
        if self.eat(symbol) { Ok(node) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// What follows the `d`.
    fn pool(&mut self, count: i64) -> Result<Pool, Invalid> {
        let sides = if self.eat("%") { Some(100) } else { self.number()? };
        let sides = sides.ok_or_else(|| self.expected("the number of sides"))?;
        self.dice += count;
        ensure!(
            self.dice <= MOST_DICE,
            [],
            "that is over the limit of {MOST_DICE} dice",
            "use fewer"
        );
        ensure!(
            (1..=MOST_SIDES).contains(&sides),
            [],
            "a die cannot have {sides} sides",
            "give it from 1 to {MOST_SIDES}"
        );
        let explodes = self.explosion()?;
        let keep = self.keep(count)?;
        let explodes = explodes || self.explosion()?;
        ensure!(!explodes || sides > 1, [], "a d1 would explode for ever", "leave out the `!`");
        Ok(Pool { count: count as u32, sides: sides as u32, explodes, keep })
    }

    fn explosion(&mut self) -> Result<bool, Invalid> {
        if !self.rest.starts_with("!=") || self.rest.starts_with("!==") {
            return Ok(self.eat("!"));
        }
        ensure!(
            self.read().ends_with(char::is_whitespace),
            [],
            "`!=` right after dice can mean two things",
            "write `3d6 != 10` for “is not”, or `3d6! == 10` for exploding dice"
        );
        Ok(false)
    }

    fn keep(&mut self, count: i64) -> Result<Option<Keep>, Invalid> {
        let Some(word) = ["kh", "kl", "dh", "dl"].into_iter().find(|word| self.eat(word)) else {
            return Ok(None);
        };
        let number = self.number()?.unwrap_or(1);
        ensure!(
            number <= count,
            [],
            "`{word}{number}` needs {number} dice, and there are only {count}",
            "the dice to roll come first, as in `4d6kh3`"
        );
        let kept = if word.starts_with('k') { number } else { count - number };
        Ok(Some(Keep { count: kept as u32, highest: matches!(word, "kh" | "dl") }))
    }

    fn number(&mut self) -> Result<Option<i64>, Invalid> {
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - after.len()];
        if digits.is_empty() {
            return Ok(None);
        }
        let number = digits.parse().unwrap_or(i64::MAX);
        ensure!(number <= LARGEST, [], "{digits} is over the limit of {LARGEST:e}", "use less");
        ensure!(
            !after.starts_with('.'),
            [],
            "dice take whole numbers only",
            "write `* 3 / 2` for `* 1.5`; division rounds down"
        );
        self.rest = after.trim_start();
        Ok(Some(number))
    }

    /// The longest name that stands here. So `a-b` is a difference unless it is a name itself.
    fn name(&mut self) -> Option<Node> {
        let matches = self.names.iter().enumerate();
        let matches =
            matches.filter_map(|(index, name)| Some((index, after_name(self.rest, name)?)));
        let (index, after) = matches.min_by_key(|(_, after)| after.len())?;
        self.rest = after.trim_start();
        Some(Node::Named(self.names[index].clone(), index))
    }

    /// Reads `symbol`, if it stands here, with any spaces inside it.
    fn eat(&mut self, symbol: &str) -> bool {
        let after =
            symbol.chars().try_fold(self.rest, |rest, c| Some(rest.strip_prefix(c)?.trim_start()));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn read(&self) -> &str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    fn unknown_name(&self) -> Invalid {
        let word = self.rest.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        Invalid::unknown("name", word.unwrap_or_default(), self.names)
    }

    fn expected(&self, wanted: &str) -> Invalid {
        let problem = match (self.read().trim_end(), self.rest) {
            ("", "") => "the expression is empty".into(),
            (read, "") => format!("`{read}` is not finished"),
            ("", rest) => format!("cannot read `{rest}`"),
            (read, rest) => format!("cannot read `{rest}` after `{read}`"),
        };
        Invalid::with_fix(problem, format!("write {wanted} there"))
    }
}

fn binary(operator: Operator, left: Node, right: Node) -> Node {
    Node::Binary(operator, Box::new([left, right]))
}

/// What follows `name` at the start of `text`. Its words may be joined by a hyphen, `_` or spaces.
fn after_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let mut words = name.split('-');
    let mut rest = text.strip_prefix(words.next()?)?;
    for word in words {
        rest = rest.strip_prefix(['-', '_']).unwrap_or(rest.trim_start()).strip_prefix(word)?;
    }
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}
