//! The names under which a storage keeps a slot.

use warpweft_backend_api::MAX_SAVE_NAME;

use crate::SaveError;

/// The most bytes of UTF-8 in the name of a slot.
pub const MAX_SLOT_NAME: usize = 60;

const MAX_GROUP: usize = 12;

/// What stands between the group and the slot, for each of the [`Files`].
const ROLES: [&str; 3] = ["-latest-", "-backup-", "-unread-"];

const _: () = assert!(MAX_GROUP + ROLES[0].len() + MAX_SLOT_NAME <= MAX_SAVE_NAME);

/// The names of a slot's files.
pub(crate) struct Files {
    pub(crate) latest: String,
    pub(crate) backup: String,
    /// A whole save that did not load when it was written over.
    pub(crate) unread: String,
}

/// A group has no hyphen, so that no slot's name can reach another group or another role.
pub(crate) fn check_group(group: &str) -> Result<(), SaveError> {
    let is_plain = group.bytes().all(|byte| byte.is_ascii_lowercase());
    match is_plain && (1..=MAX_GROUP).contains(&group.len()) {
        true => Ok(()),
        false => Err(SaveError::InvalidName("a group is 1 to 12 small ASCII letters")),
    }
}

pub(crate) fn files_of(group: &str, slot: &str) -> Result<Files, SaveError> {
    if !(1..=MAX_SLOT_NAME).contains(&slot.len()) {
        return Err(SaveError::InvalidName("a slot's name has 1 to 60 bytes"));
    }
    let [latest, backup, unread] = ROLES.map(|role| [group, role, slot].concat());
    Ok(Files { latest, backup, unread })
}

/// The slot whose latest save or backup a file is.
pub(crate) fn slot_of<'a>(group: &str, file: &'a str) -> Option<&'a str> {
    let rest = file.strip_prefix(group)?;
    ROLES[..2].iter().find_map(|role| rest.strip_prefix(role))
}
