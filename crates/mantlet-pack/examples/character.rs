//! A character in a game: a check, a counterstrike, a choice of side, and a gunner's station.

use std::error::Error;

use mantlet::{
    character::{Conflict, Counterstrike, Offense, Side},
    dice::{Dice, Purpose},
    stats::Stat,
    unit::Unit,
};
use mantlet_pack::Pack;

fn main() -> Result<(), Box<dyn Error>> {
    let pack = Pack::built_in();
    let (ysolde, rulebook) = (pack.character("ysolde")?, pack.rulebook()?);
    let (dodge, difficulty) = (rulebook.check_id("dodge")?, rulebook.def().difficulty);

    // The seed, and her number in the game. These dice are all that a save must keep.
    let mut dice = Dice::new(7, 0, Purpose::Check);
    for exchange in 1..=ysolde.patience() {
        let mut roll = dice.roll();
        println!("Exchange {exchange}: she dodges with {}", ysolde.roll_check(dodge, &mut roll));
        if ysolde.counterstrike(difficulty, &mut roll) == Counterstrike::Seized {
            println!(
                "She strikes, with {:.0} % of the energy",
                100.0 * ysolde.roll_blow(&mut roll)
            );
            break;
        }
    }

    let brawl = Conflict { offender: Some((Side::First, Offense::Minor)), ..Conflict::default() };
    let decision = ysolde.morals().joins(&brawl);
    println!("She {}, and joins {:?}", decision.reason, decision.choice);

    let mut tank = Unit::new(pack.unit("medium")?, 7, 1)?;
    tank.assign("gunner", &*pack.character("odile")?)?;
    println!("{}", tank.explain(Stat::AimTime));
    Ok(())
}
