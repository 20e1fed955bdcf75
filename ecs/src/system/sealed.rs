//! Keeps the conversions to systems, conditions and outcomes closed, so that they can grow.

use super::function::SystemFunction;
use super::{Condition, System};

pub trait Sealed<M = ()> {}

impl<M, F: SystemFunction<M>> Sealed<(M,)> for F {}
impl Sealed for System {}
impl Sealed for Condition {}
impl Sealed for () {}
impl<E> Sealed for Result<(), E> {}
