//! A build that has no device.

use crate::driver::Driver;

pub(crate) fn open() -> Result<Box<dyn Driver>, String> {
    Err("this build lacks the `sound` feature".into())
}
