//! Loading packs, and finding their definitions.

use std::{
    ffi::c_char,
    mem::{MaybeUninit, take},
    sync::Arc,
};

use mantlet::{Rules, arms::ArmsRules, unit::UnitDef};
use mantlet_pack::{Fault, Folder, Pack};

use crate::{
    boundary::{Buffer, Result, Status, array, call, choice, given, utf8},
    context::{Context, Name},
};

/// The packs in force, with the rules that most calls need.
pub struct Loaded {
    pub pack: Pack,
    pub rules: Arc<Rules>,
    pub arms: Arc<ArmsRules>,
}

impl Loaded {
    pub fn new(pack: Pack) -> Result<Self> {
        Ok(Self { rules: pack.rules()?, arms: pack.arms()?, pack })
    }

    fn add(&mut self, folder: Folder) -> Result {
        let pack = self.pack.with(folder)?;
        pack.check()?;
        *self = Self::new(pack)?;
        Ok(())
    }
}

/// A type of tank, airship or person. It lasts as long as its context.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UnitTypeId {
    pub bits: u64,
}

/// A type of shell. It lasts as long as its context.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ShellId {
    pub bits: u64,
}

/// A type of sword, axe, club or spear. It lasts as long as its context.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WeaponId {
    pub bits: u64,
}

/// A type of arrow or bolt. It lasts as long as its context.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ArrowId {
    pub bits: u64,
}

/// Something that a type of unit has several of. Calls refer to each by its index.
#[repr(u32)]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only callers make one")]
pub enum Member {
    /// A rigid piece of its hull, such as the turret.
    Part,
    /// Something that has HP, such as the engine.
    Component,
    /// A gun on its mount.
    Gun,
    /// Something that its crew can switch on.
    Tool,
    /// A job in its crew.
    Station,
}

fn members(def: &UnitDef, member: MaybeUninit<Member>) -> Result<(&str, Vec<&mantlet::Name>)> {
    // SAFETY: `Station` is the last.
    Ok(match unsafe { choice("kind of member", member, Member::Station as u32) }? {
        Member::Part => ("part", def.hull.parts().iter().map(|it| it.name()).collect()),
        Member::Component => {
            ("component", def.anatomy.components.iter().map(|it| &it.name).collect())
        }
        Member::Gun => ("gun", def.mounts.iter().map(|it| &it.gun.name).collect()),
        Member::Tool => ("tool", def.tools.iter().map(|it| it.name()).collect()),
        Member::Station => ("station", def.stations.iter().map(|it| &it.name).collect()),
    })
}

/// Copies one file for the next `mantlet_load_pack`: TOML, or a model or heightmap that it names.
/// The path starts at the pack's folder, as in "tanks/ace.toml".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_add_file(
    context: Option<&mut Context>,
    path: *const c_char,
    bytes: *const u8,
    byte_count: u32,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rules for strings and arrays.
        let (path, bytes) = unsafe { (utf8("path", path)?, array("bytes", bytes, byte_count)?) };
        context.files.push((path.into(), bytes.into()));
        Ok(())
    })
}

/// Loads the added files as one pack on top of those in force, and forgets them even if that fails.
/// Its rules apply at once. Definitions that were found before, and battles, stay as they were.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_load_pack(context: Option<&mut Context>) -> Status {
    call(context, |context| context.loaded.add(Folder::from_files(take(&mut context.files))?))
}

/// The same for a pack that is one text of TOML.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_load_text(
    context: Option<&mut Context>,
    toml: *const c_char,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for strings.
        context.loaded.add(Folder::from_text("pack.toml", unsafe { utf8("toml", toml) }?))
    })
}

/// Goes back to the built-in packs alone, as before loading edited ones anew.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unload_packs(context: Option<&mut Context>) -> Status {
    call(context, |context| {
        context.loaded = Loaded::new(Pack::built_in())?;
        Ok(())
    })
}

/// The names of all definitions of a kind, such as "shell", "unit" or "scenario".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_list(
    context: Option<&mut Context>,
    kind: *const c_char,
    names: *mut Name,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rules for strings and buffers.
        let (kind, names) =
            unsafe { (utf8("kind", kind)?, Buffer::new("names", names, capacity, count)?) };
        names
            .fill(context.loaded.pack.list(Some(kind))?.iter().map(|it| context.names.of(&it.name)))
    })
}

/// The body of a function that finds a definition. `name` must be as for [`utf8`].
unsafe fn find<Id>(
    context: Option<&mut Context>,
    name: *const c_char,
    id: Option<&mut MaybeUninit<Id>>,
    look_up: impl FnOnce(&mut Context, &str) -> Result<Id>,
) -> Status {
    call(context, |context| {
        // SAFETY: the caller's promise.
        given("id", id)?.write(look_up(context, unsafe { utf8("name", name) }?)?);
        Ok(())
    })
}

/// The tank, airship or person of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_find_unit_type(
    context: Option<&mut Context>,
    name: *const c_char,
    id: Option<&mut MaybeUninit<UnitTypeId>>,
) -> Status {
    let look_up = |it: &mut Context, name: &str| {
        Ok(UnitTypeId { bits: it.types.id_of(&it.loaded.pack.unit(name)?) })
    };
    // SAFETY: the header's rule for strings.
    unsafe { find(context, name, id, look_up) }
}

/// The shell of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_find_shell(
    context: Option<&mut Context>,
    name: *const c_char,
    id: Option<&mut MaybeUninit<ShellId>>,
) -> Status {
    let look_up = |it: &mut Context, name: &str| {
        Ok(ShellId { bits: it.shells.id_of(&it.loaded.pack.shell(name)?) })
    };
    // SAFETY: the header's rule for strings.
    unsafe { find(context, name, id, look_up) }
}

/// The hand weapon of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_find_weapon(
    context: Option<&mut Context>,
    name: *const c_char,
    id: Option<&mut MaybeUninit<WeaponId>>,
) -> Status {
    let look_up = |it: &mut Context, name: &str| {
        Ok(WeaponId { bits: it.weapons.id_of(&it.loaded.pack.weapon(name)?) })
    };
    // SAFETY: the header's rule for strings.
    unsafe { find(context, name, id, look_up) }
}

/// The arrow of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_find_arrow(
    context: Option<&mut Context>,
    name: *const c_char,
    id: Option<&mut MaybeUninit<ArrowId>>,
) -> Status {
    let look_up = |it: &mut Context, name: &str| {
        Ok(ArrowId { bits: it.arrows.id_of(&it.loaded.pack.arrow(name)?) })
    };
    // SAFETY: the header's rule for strings.
    unsafe { find(context, name, id, look_up) }
}

/// The names of a type's parts, components, guns, tools or stations, in the order of their indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_type_names(
    context: Option<&mut Context>,
    unit_type: UnitTypeId,
    member: MaybeUninit<Member>,
    names: *mut Name,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for buffers.
        let names = unsafe { Buffer::new("names", names, capacity, count) }?;
        let (_, known) = members(context.types.get(unit_type.bits)?, member)?;
        names.fill(known.iter().map(|name| context.names.of(name)))
    })
}

/// The index of a type's first part, component, gun, tool or station of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_type_find(
    context: Option<&mut Context>,
    unit_type: UnitTypeId,
    member: MaybeUninit<Member>,
    name: *const c_char,
    index: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for strings.
        let name = mantlet::Name::new(unsafe { utf8("name", name) }?);
        let (noun, known) = members(context.types.get(unit_type.bits)?, member)?;
        let unknown = || Fault::unknown(noun, &name, known.iter().map(|it| it.as_str()));
        let found = known.iter().position(|&it| *it == name);
        given("index", index)?.write(found.ok_or_else(unknown)? as u32);
        Ok(())
    })
}
