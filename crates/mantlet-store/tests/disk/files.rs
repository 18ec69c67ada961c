use std::fs;

use mantlet_store::{Existing, read_file, write_atomically};

#[test]
fn a_write_replaces_only_when_asked_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.txt");
    write_atomically(&file, b"first", Existing::Keep).unwrap();
    assert!(
        write_atomically(&file, b"second", Existing::Keep)
            .unwrap_err()
            .problem
            .contains("already exists")
    );
    assert_eq!(fs::read(&file).unwrap(), b"first");
    write_atomically(&file, b"third", Existing::Replace).unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"third");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    write_atomically(&link, b"new", Existing::Replace).unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 20).unwrap();
    assert_eq!(read_file(file.path(), 1).unwrap().len(), 1 << 20);
    file.as_file().set_len((1 << 20) + 1).unwrap();
    assert!(read_file(file.path(), 1).unwrap_err().problem.contains("limit of 1 MiB"));
}
