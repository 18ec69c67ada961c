//! The one object that owns all others, and the names that results carry.

use std::{
    collections::HashMap,
    ffi::{CString, c_char},
    mem::MaybeUninit,
    panic::catch_unwind,
    sync::Arc,
};

use mantlet::{
    armor::{ShellDef, Tracer},
    arms::{ArrowDef, WeaponDef},
    battle,
    damage::{Blaster, HealthEvent},
    hull::Probe,
    mesh::{Crossings, Mesh, Ray, Scratch},
    sketch::Wireframe,
    unit::{UnitDef, Wound},
};
use mantlet_pack::Pack;

use crate::{
    battle::Arena,
    boundary::{Status, c_string, call, given, missing, utf8},
    pack::Loaded,
    pool::Pool,
    pose::Posed,
    swing::Swing,
    unit::Units,
};

/// Owns the packs, and everything that is made from them.
pub struct Context {
    pub last_error: CString,
    pub names: Names,
    pub loaded: Loaded,
    /// The files for the next pack.
    pub files: Vec<(String, Vec<u8>)>,

    pub types: Pool<Arc<UnitDef>>,
    pub shells: Pool<Arc<ShellDef>>,
    pub weapons: Pool<Arc<WeaponDef>>,
    pub arrows: Pool<Arc<ArrowDef>>,
    /// By the id of their type.
    pub wireframes: HashMap<u64, Wireframe>,

    pub meshes: Pool<Mesh>,
    pub poses: Pool<Posed>,
    pub swings: Pool<Swing>,
    pub units: Units,
    pub battles: Pool<Arena>,

    pub last: Last,
    pub work: Work,
}

/// What the last call of each kind has left to be read.
#[derive(Default)]
pub struct Last {
    pub tracer: Tracer,
    /// The ray of the tracer's shot, and the type that it was fired at.
    pub shot: Option<(Ray, Arc<UnitDef>)>,
    pub wounds: Vec<Wound>,
    pub health_events: Vec<HealthEvent>,
    pub explanation: CString,
}

/// Memory that calls reuse.
#[derive(Default)]
pub struct Work {
    pub tracer: Tracer,
    pub blaster: Blaster,
    pub probe: Probe,
    pub scratch: Scratch,
    pub rays: Vec<Ray>,
    pub crossings: Crossings,
    pub frames: Vec<mantlet::Frame>,
    pub aims: Vec<mantlet::hull::Aim>,
    pub commands: Vec<battle::Command>,
}

/// The name of a zone, a part or a definition, as a number that is quick to compare.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Name {
    /// The same for the same text within one context, and 0 for no name.
    pub index: u32,
}

#[derive(Default)]
pub struct Names {
    indices: HashMap<Box<str>, u32>,
    /// The text of index 1 comes first.
    texts: Vec<CString>,
}

impl Names {
    pub fn of(&mut self, text: &str) -> Name {
        if let Some(&index) = self.indices.get(text) {
            return Name { index };
        }
        self.texts.push(c_string(text));
        let index = self.texts.len() as u32;
        self.indices.insert(text.into(), index);
        Name { index }
    }
}

/// Makes a context that has the built-in packs. Only a bug in Mantlet makes it return null.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_create_context() -> Option<Box<Context>> {
    let loaded = catch_unwind(|| Loaded::new(Pack::built_in())).ok()?.ok()?;
    Some(Box::new(Context {
        last_error: CString::default(),
        names: Names::default(),
        loaded,
        files: Vec::new(),
        types: Pool::new("type of unit"),
        shells: Pool::new("shell"),
        weapons: Pool::new("weapon"),
        arrows: Pool::new("arrow"),
        wireframes: HashMap::new(),
        meshes: Pool::new("mesh"),
        poses: Pool::new("pose"),
        swings: Pool::new("swing"),
        units: Units::new(),
        battles: Pool::new("battle"),
        last: Last::default(),
        work: Work::default(),
    }))
}

/// Frees a context with all that is in it, and sets your pointer to null. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_destroy_context(context: Option<&mut Option<Box<Context>>>) {
    drop(context.and_then(Option::take));
}

/// Says why the last call that failed did so. The text lasts until another fails, and is never null.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_last_error(context: Option<&Context>) -> *const c_char {
    context.map_or(c"`context` is null".as_ptr(), |context| context.last_error.as_ptr())
}

/// The name that stands for a text such as "front", to compare those in results with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_name(
    context: Option<&mut Context>,
    text: *const c_char,
    name: Option<&mut MaybeUninit<Name>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for strings.
        let text = mantlet::Name::new(unsafe { utf8("text", text) }?);
        let known = if text.is_empty() { Name::default() } else { context.names.of(&text) };
        given("name", name)?.write(known);
        Ok(())
    })
}

/// The text of a name. It lasts as long as the context.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_name_text(
    context: Option<&mut Context>,
    name: Name,
    text: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    call(context, |context| {
        let found = match name.index.checked_sub(1) {
            Some(index) => context.names.texts.get(index as usize).map(CString::as_c_str),
            None => Some(c""),
        };
        given("text", text)?.write(found.ok_or_else(|| missing("name", name.index))?.as_ptr());
        Ok(())
    })
}
