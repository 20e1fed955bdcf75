//! A build that has no device.

use warpweft_backend_api::BackendError;

use crate::driver::Driver;

pub(crate) fn open() -> Result<Box<dyn Driver>, BackendError> {
    Err(BackendError::MissingFeature("sound"))
}
