//! A posed hull, to shoot at and to draw.

use std::{cell::OnceCell, rc::Rc, sync::Arc};

use mantlet::{
    armor::Tracer,
    check,
    hull::{self, Aim},
    sketch::Wireframe,
    unit::{Unit, UnitDef},
};
use mantlet_pack::Pack;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    shot::{Passage, Shot},
    value::{Frame, Result, list, read, read_frame},
};

/// A hull with each of its parts somewhere in the world. Keep past ones for lag compensation.
#[wasm_bindgen]
pub struct Pose {
    pack: Rc<Pack>,
    def: Arc<UnitDef>,
    pub(crate) pose: hull::Pose,
    tracer: Tracer,
    wireframe: OnceCell<Wireframe>,
}

impl Pose {
    pub fn new(pack: &Rc<Pack>, def: &Arc<UnitDef>, pose: hull::Pose) -> Self {
        let (pack, def) = (Rc::clone(pack), Arc::clone(def));
        Self { pack, def, pose, tracer: Tracer::default(), wireframe: OnceCell::new() }
    }

    /// Refuses a unit of another type.
    pub fn check_for(&self, unit: &Unit) -> Result {
        Ok(check::posed_as(unit, &self.def)?)
    }
}

#[wasm_bindgen]
impl Pose {
    /// Puts the hull at `root`, with an aim for each gun. Guns without one point straight ahead.
    pub fn set(
        &mut self,
        root: Ts<Frame>,
        #[wasm_bindgen(unchecked_optional_param_type = "Aim[]")] aims: Option<JsValue>,
    ) -> Result {
        let (hull, root) = (&self.def.hull, read_frame("root", root)?);
        let aims: Vec<Aim> = aims.map_or(Ok(Vec::new()), |aims| read("aims", aims))?;
        self.pose = hull::Pose::new(hull, root, check::aims(hull, &aims)?);
        Ok(())
    }

    /// Follows a shot through the hull until it stops or leaves. This changes no unit.
    pub fn shoot(&mut self, shot: Ts<Shot>) -> Result<Ts<Passage>> {
        let (shot, rules): (Shot, _) = (read("shot", shot)?, self.pack.rules()?);
        let shell = self.pack.shell(&shot.shell)?;
        let (shot, hull) = (shot.checked(&shell, &rules)?, &self.def.hull);
        let passage = self.tracer.shoot(hull, &self.pose, &shot, &rules.armor);
        Ok(Passage::new(&shot, passage, hull).into_ts()?)
    }

    /// The name of each part, such as "turret".
    #[wasm_bindgen(js_name = partNames)]
    pub fn part_names(&self) -> Vec<String> {
        self.def.hull.parts().iter().map(|part| part.name().to_string()).collect()
    }

    /// The frame of each part, to draw it at.
    pub fn parts(&self) -> Result<Vec<Ts<Frame>>> {
        list(self.pose.parts.iter().map(|&frame| frame.into()))
    }

    /// The edges of the armor, or of the components inside, with six coordinates for each.
    pub fn lines(&self, inside: Option<bool>) -> Vec<f32> {
        let edges = self.wireframe.get_or_init(|| Wireframe::new(&self.def.hull)).posed(&self.pose);
        let chosen = edges.filter(|edge| edge.volume.is_some() == inside.unwrap_or(false));
        chosen
            .flat_map(|edge| [edge.from, edge.to])
            .flat_map(|end| end.as_vec3().to_array())
            .collect()
    }
}
