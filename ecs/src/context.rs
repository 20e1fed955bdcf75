use alloc::vec::Vec;
use core::any::TypeId;
use core::marker::PhantomData;
use core::ptr::NonNull;

/// Values from outside the world, lent to its systems for one run: a window, a script engine, an
/// engine's assets. Systems take them as [`Outside`](crate::Outside) and
/// [`OutsideMut`](crate::OutsideMut).
///
/// They are looked up by type on every run. Lending a type again replaces the earlier loan.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// struct Console(Vec<String>);
///
/// fn greet(mut console: OutsideMut<Console>) {
///     console.0.push("hello".into());
/// }
///
/// let mut console = Console(Vec::new());
/// let mut world = World::new();
/// world.add_system(greet);
/// world.update_with(0.1, Context::new().lend_mut(&mut console))?;
/// assert_eq!(console.0, ["hello"]);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
#[derive(Default)]
pub struct Context<'a> {
    pub(crate) loans: Loans,
    /// A context may hold pinned values, so it stays on its thread.
    borrows: PhantomData<(&'a mut (), *mut ())>,
}

impl<'a> Context<'a> {
    /// An empty context. It allocates on the first loan.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lends a value for reading, on any thread.
    pub fn lend<T: Sync + 'static>(&mut self, value: &'a T) -> &mut Self {
        self.add(NonNull::from(value), Permit::Read)
    }

    /// Lends a value for reading and writing, on any thread.
    pub fn lend_mut<T: Send + Sync + 'static>(&mut self, value: &'a mut T) -> &mut Self {
        self.add(NonNull::from(value), Permit::Write)
    }

    /// Lends a value that need not be `Send` or `Sync`, for reading and writing. Systems that take
    /// it run on the calling thread.
    pub fn lend_pinned<T: 'static>(&mut self, value: &'a mut T) -> &mut Self {
        self.add(NonNull::from(value), Permit::WriteHere)
    }

    /// Ends every loan and keeps the memory, so that a frame's context need not allocate.
    pub fn recycle<'b>(mut self) -> Context<'b> {
        self.loans.0.clear();
        Context { loans: self.loans, borrows: PhantomData }
    }

    fn add<T: 'static>(&mut self, value: NonNull<T>, permit: Permit) -> &mut Self {
        self.loans.0.retain(|loan| loan.type_id != TypeId::of::<T>());
        self.loans.0.push(Loan { type_id: TypeId::of::<T>(), value: value.cast(), permit });
        self
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Permit {
    Read,
    Write,
    WriteHere,
}

struct Loan {
    type_id: TypeId,
    value: NonNull<()>,
    permit: Permit,
}

#[derive(Default)]
pub(crate) struct Loans(Vec<Loan>);

// SAFETY: looking a loan up touches no value, and the executor keeps pinned ones on their thread.
unsafe impl Sync for Loans {}

impl Loans {
    pub(crate) fn find<T: 'static>(&self, mutably: bool) -> Option<NonNull<T>> {
        let loan = self.0.iter().find(|loan| loan.type_id == TypeId::of::<T>())?;
        (!mutably || loan.permit != Permit::Read).then(|| loan.value.cast())
    }

    pub(crate) fn is_pinned(&self, type_id: TypeId) -> bool {
        self.0.iter().any(|loan| loan.type_id == type_id && loan.permit == Permit::WriteHere)
    }
}
