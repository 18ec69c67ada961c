//! `--help` and shell completions.

use crate::mantlet;

fn printed(arguments: &str) -> String {
    String::from_utf8(mantlet(".", arguments.trim()).output().unwrap().stdout).unwrap()
}

/// The commands that `parent --help` lists, and theirs.
fn commands_under(parent: &str) -> Vec<String> {
    let help = printed(&format!("{parent} --help"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|&it| it != "help");
    let commands = names.map(|name| format!("{parent} {name}").trim().to_owned());
    commands.flat_map(|command| [commands_under(&command), vec![command]].concat()).collect()
}

#[test]
fn every_command_shows_an_example_that_it_accepts_and_is_completed() {
    let (commands, completions) = (commands_under(""), printed("completions bash"));
    assert!(commands.iter().any(|it| it == "character train"), "{commands:?}");
    for command in commands {
        let help = printed(&format!("{command} --help"));
        let examples = help.split_once("Example").unwrap_or_else(|| panic!("{command}")).1;
        assert!(examples.contains(&format!("mantlet {command}")), "{command}: {examples}");
        // An unknown flag is refused before `--help` is reached.
        for example in examples.lines().filter_map(|line| line.trim().strip_prefix("mantlet ")) {
            let words = shlex::split(example.split(" > ").next().unwrap()).unwrap();
            let mut run = mantlet(".", &words[0]);
            assert!(
                run.args(&words[1..]).arg("--help").output().unwrap().status.success(),
                "{example}"
            );
        }
        assert!(completions.contains(command.rsplit(' ').next().unwrap()), "{command}");
    }
}
