//! The names under which a storage keeps a slot.

use warpweft_backend_api::MAX_SAVE_NAME;

use crate::SaveError;

/// The most bytes of UTF-8 in the name of a slot.
pub const MAX_SLOT_NAME: usize = 60;

const MAX_GROUP: usize = 12;

/// What stands between the group and the slot, for the latest save and for the one before.
const ROLES: [&str; 2] = ["-latest-", "-backup-"];

const _: () = assert!(MAX_GROUP + ROLES[0].len() + MAX_SLOT_NAME <= MAX_SAVE_NAME);

/// A group has no hyphen, so that no slot's name can reach another group or another role.
pub(crate) fn check_group(group: &str) -> Result<(), SaveError> {
    let is_plain = group.bytes().all(|byte| byte.is_ascii_lowercase());
    match is_plain && (1..=MAX_GROUP).contains(&group.len()) {
        true => Ok(()),
        false => Err(SaveError::InvalidName("a group is 1 to 12 small ASCII letters")),
    }
}

/// The names of a slot's latest save and of its backup.
pub(crate) fn files_of(group: &str, slot: &str) -> Result<[String; 2], SaveError> {
    match slot.len() {
        1..=MAX_SLOT_NAME => Ok(ROLES.map(|role| [group, role, slot].concat())),
        _ => Err(SaveError::InvalidName("a slot's name has 1 to 60 bytes")),
    }
}

pub(crate) fn slot_of<'a>(group: &str, file: &'a str) -> Option<&'a str> {
    let rest = file.strip_prefix(group)?;
    ROLES.iter().find_map(|role| rest.strip_prefix(role))
}
