use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use core::fmt;

use crate::command::CASCADE_LIMIT;
use crate::entity::MAX_TABLES;
use crate::hooks::NESTING_LIMIT;
use crate::{Difference, Entity, Report};

/// Anything that the ECS refuses or reports. Its message names the thing and the remedy.
#[derive(Clone)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's own line explains its fields")]
pub enum Error {
    /// The entity was despawned, or has been reserved and not yet spawned.
    NoSuchEntity { entity: Entity },
    /// The entity is alive, and lacks the component.
    MissingComponent { entity: Entity, component: &'static str },
    /// A bundle names one component twice.
    DuplicateComponent { bundle: &'static str, component: &'static str },
    /// One column given to `spawn_columns` has `found` values, and the first has `expected`.
    UnequalColumns { component: &'static str, found: usize, expected: usize },
    /// The world has no ids for `requested` more entities.
    TooManyEntities { requested: usize },
    /// The world has as many tables as it can, and the operation needs another.
    TooManyTables,
    /// The world has no such resource.
    MissingResource { resource: &'static str },
    /// The context does not lend this value, or does not lend it `mutably`.
    MissingOutside { value: &'static str, mutably: bool },
    /// The entity is alive, and does not match the query.
    NoMatch { entity: Entity, query: &'static str },
    /// `get_many_mut` was given one entity twice.
    RepeatedEntity { entity: Entity },
    /// A query that should match one entity has this many `matches`.
    NotSingle { query: &'static str, matches: usize },
    /// A query writes a component that it names twice.
    AliasedQuery { query: &'static str, component: &'static str },
    /// Two parameters of one system may both reach `subject`, and one of them writes it.
    ConflictingParameters { system: String, subject: &'static str },
    /// Something that belongs to one world was used with another.
    WrongWorld { what: &'static str },
    /// No system, set or phase has this label. `wanted_by` names what asked for it.
    UnknownLabel { label: String, wanted_by: String },
    /// Each of these must run before the next, and the last before the first.
    Cycle { members: Vec<String> },
    /// A world was run both by `World::update` and by a `Schedule`.
    MixedDrivers,
    /// `World::update` was called from one of its own systems or commands.
    AlreadyUpdating,
    /// A time step is negative or not finite.
    InvalidDelta { seconds: f32 },
    /// Times were asked for on a platform where the host must supply the clock.
    NoClock,
    /// A command named an entity that was not alive when its turn came.
    CommandSkipped { operation: &'static str, entity: Entity },
    /// Commands kept queueing commands, and `pending` were left for the next flush.
    CommandCascade { pending: usize },
    /// A channel was past its capacity, so its oldest events were dropped.
    EventsLost { event: &'static str, capacity: usize },
    /// A link's target is not alive.
    DeadTarget { link: Arc<str>, target: Entity },
    /// `parent` is `child` itself, or one of its descendants.
    OwnAncestor { child: Entity, parent: Entity },
    /// Observers kept linking to an entity that was being despawned, so it is still alive.
    DespawnCascade { entity: Entity },
    /// A back link was inserted or removed by hand.
    KeptByWorld { component: Arc<str> },
    /// These listeners or observers of one emit failed. The others were called.
    ListenersFailed { event: &'static str, errors: Vec<Error> },
    /// Observers kept causing emits, each inside the last.
    NestedTooDeep { event: &'static str },
    /// States kept asking for further changes, and the last waits for the next phase.
    StateCascade { states: &'static str },
    /// A runtime component cannot be defined so.
    InvalidDefinition { component: Arc<str>, cause: &'static str },
    /// The world has a component of this name that is defined in another way.
    ConflictingDefinition { component: Arc<str> },
    /// A Rust type was to be read or written as bytes.
    NotBytes { component: Arc<str> },
    /// `found` bytes were given for a runtime component whose size is `expected`.
    WrongSize { component: Arc<str>, found: usize, expected: usize },
    /// A key was given twice where its component is written.
    RepeatedKey { component: Arc<str> },
    /// The entity is alive, and lacks the runtime component.
    MissingByKey { entity: Entity, component: Arc<str> },
    /// A checkpoint or a prefab would have to copy a type that cannot be cloned.
    NotCloneable { name: Arc<str> },
    /// A link, or a component that is kept in tables, is marked as left out.
    CannotLeaveOut { component: Arc<str> },
    /// A checkpoint was to be taken or restored while a phase, a flush or an observer was running,
    /// or while a resource that it copies was lent.
    NotAtRest,
    /// A checkpoint was to be taken or restored while commands were waiting.
    PendingCommands,
    /// Nothing has been saved into the checkpoint, or the last save panicked.
    EmptyCheckpoint,
    /// A sync test replayed `step` and got another world. The first is that of the first run.
    Desync { step: u64, difference: Box<Difference> },
    /// A system of a presentation phase can write `subject`, which is part of the simulation.
    PresentationWrites { system: Arc<str>, subject: Arc<str> },
    /// A system of the simulation reads `subject`, which presentation writes.
    ReadsPresentation { system: Arc<str>, subject: Arc<str> },
    /// A presentation phase tried an `operation` that would change the simulation.
    NotForPresentation { operation: String },
    /// A system, a command or a destructor panicked.
    Panicked { cause: String },
    /// A system returned this error.
    System(Arc<dyn core::error::Error + Send + Sync>),
    /// The earliest failure of a phase, in strict mode.
    Failed(Box<Report>),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchEntity { entity } => write!(
                f,
                "entity {entity} is not alive: it was despawned, or its spawn is still queued; \
                 check `World::contains` before using a kept handle"
            ),
            Self::MissingComponent { entity, component } => {
                write!(
                    f,
                    "entity {entity} has no `{component}`; insert one, or check `World::has` first"
                )
            }
            Self::DuplicateComponent { bundle, component } => {
                write!(f, "the bundle `{bundle}` names `{component}` twice; keep one of them")
            }
            Self::UnequalColumns { component, found, expected } => write!(
                f,
                "the column of `{component}` has {found} values and the first column has {expected}; \
                 give every column one value an entity"
            ),
            Self::TooManyEntities { requested } => write!(
                f,
                "there are no ids for {requested} more entities, as a world has {} in all; spawn \
                 fewer",
                u32::MAX
            ),
            Self::TooManyTables => write!(
                f,
                "a world holds {MAX_TABLES} combinations of table components, and this is one more; \
                 mark the components that come and go `#[component(sparse)]`"
            ),
            Self::MissingResource { resource } => write!(
                f,
                "the world has no resource `{resource}`; insert it first, add what provides it, or \
                 take it as an `Option`"
            ),
            Self::MissingOutside { value, mutably: false } => {
                write!(
                    f,
                    "no `{value}` is lent; add what provides it, or lend it with `Context::lend`. \
                 If it is a resource, take it as `Res`"
                )
            }
            Self::MissingOutside { value, mutably: true } => {
                write!(
                    f,
                    "no mutable `{value}` is lent; add what provides it, or lend it with \
                 `Context::lend_mut`. If it is a resource, take it as `ResMut`"
                )
            }
            Self::NoMatch { entity, query } => {
                write!(f, "entity {entity} does not match `{query}`; check `Query::contains` first")
            }
            Self::RepeatedEntity { entity } => {
                write!(
                    f,
                    "entity {entity} was asked for twice, and can be lent once; name each entity once"
                )
            }
            Self::NotSingle { query, matches } => write!(
                f,
                "`{query}` matches {matches} entities and not one; change its filter, or walk it"
            ),
            Self::AliasedQuery { query, component } => write!(
                f,
                "the query `{query}` names `{component}` twice and writes it; keep only the term \
                 that writes"
            ),
            Self::ConflictingParameters { system, subject } => write!(
                f,
                "two parameters of `{system}` can reach `{subject}` and one writes it; drop one, \
                 or for queries, separate them with `With` and `Without` on a table component or \
                 use a `QuerySet`"
            ),
            Self::WrongWorld { what } => {
                write!(f, "this {what} belongs to another world; make one for each world")
            }
            Self::UnknownLabel { label, wanted_by } => {
                write!(
                    f,
                    "{wanted_by} names `{label}`, which is not there; add it, or correct the name. \
                     An order between systems holds within one phase"
                )
            }
            Self::Cycle { members } => {
                f.write_str("the order has a cycle: ")?;
                members.iter().try_for_each(|member| write!(f, "`{member}` before "))?;
                let first = members.first().map_or("", |first| first);
                write!(f, "`{first}`; remove one `before` or `after`")
            }
            Self::MixedDrivers => f.write_str(
                "this world is run both by `World::update` and by a `Schedule`, which would swap \
                 its events twice; put every system in one of them",
            ),
            Self::AlreadyUpdating => f.write_str(
                "`World::update` was called during an update; use `World::run_once` there",
            ),
            Self::InvalidDelta { seconds } => {
                write!(
                    f,
                    "a time step of {seconds} seconds is not possible; pass a finite number, 0 or more"
                )
            }
            Self::NoClock => {
                f.write_str("this platform has no clock; supply one with `World::set_clock`")
            }
            Self::CommandSkipped { operation, entity } => write!(
                f,
                "a queued {operation} was skipped because entity {entity} is not alive; \
                 queue it before the despawn, or not at all"
            ),
            Self::CommandCascade { pending } => write!(
                f,
                "commands queued more commands for {CASCADE_LIMIT} rounds, and {pending} wait \
                 for the next flush; look for one that queues itself"
            ),
            Self::EventsLost { event, capacity } => write!(
                f,
                "more than {capacity} `{event}` events were unread, so the oldest were dropped; \
                 read them more often, or raise the limit with `World::set_event_capacity`"
            ),
            Self::DeadTarget { link, target } => write!(
                f,
                "the `{link}` points at entity {target}, which is not alive; check \
                 `World::contains` first"
            ),
            Self::OwnAncestor { child, parent } => write!(
                f,
                "entity {child} would be its own ancestor as a child of {parent}; remove a \
                 `ChildOf` between them first"
            ),
            Self::DespawnCascade { entity } => write!(
                f,
                "entity {entity} was not despawned, as observers kept linking to it while its links \
                 were being removed; have them queue a command, which runs once it is gone"
            ),
            Self::KeptByWorld { component } => write!(
                f,
                "`{component}` is kept by the world; insert or remove the links that it lists"
            ),
            Self::ListenersFailed { event, errors } => {
                write!(f, "a listener of `{event}` failed")?;
                errors.iter().try_for_each(|error| write!(f, ": {error}"))
            }
            Self::NestedTooDeep { event } => write!(
                f,
                "a `{event}` was not emitted, as {NESTING_LIMIT} emits were under way inside each \
                 other; look for an observer that causes its own event, and have it queue a command"
            ),
            Self::StateCascade { states } => write!(
                f,
                "`{states}` changed {CASCADE_LIMIT} times between two phases; look for enter systems \
                 that set each other's states"
            ),
            Self::InvalidDefinition { component, cause } => {
                write!(f, "the component `{component}` cannot be defined, as {cause}")
            }
            Self::ConflictingDefinition { component } => write!(
                f,
                "the world already has a different component named `{component}`; define both \
                 alike, or rename one"
            ),
            Self::NotBytes { component } => write!(
                f,
                "`{component}` is a Rust type and not plain bytes; use it by its type, or as serde \
                 data through `Codecs`"
            ),
            Self::WrongSize { component, found, expected } => {
                write!(
                    f,
                    "a `{component}` has {expected} bytes, and {found} were given; pass exactly {expected}"
                )
            }
            Self::RepeatedKey { component } => {
                write!(f, "`{component}` is named twice and is written; keep one of them")
            }
            Self::MissingByKey { entity, component } => write!(
                f,
                "entity {entity} has no `{component}`; insert one, or check `World::components_of` \
                 first"
            ),
            Self::NotCloneable { name } => write!(
                f,
                "`{name}` cannot be copied; derive `Clone` for it (and mark it `covered` or \
                 `cosmetic` if it is generic), mark it `left_out`, or give the world a `Handling`"
            ),
            Self::CannotLeaveOut { component } => write!(
                f,
                "`{component}` cannot be left out of checkpoints, as only a sparse component that \
                 is no link can; make it sparse, or cosmetic"
            ),
            Self::NotAtRest => f.write_str(
                "a checkpoint cannot be taken or restored inside a phase, a flush or an observer, \
                 or while a resource that is not left out is lent; do it between steps",
            ),
            Self::PendingCommands => f.write_str(
                "a checkpoint cannot be taken or restored while commands are pending; call \
                 `World::flush`, and apply each queue that was given to `Commands::new`",
            ),
            Self::EmptyCheckpoint => f.write_str(
                "the checkpoint holds no world; pass it to `World::checkpoint_into` first",
            ),
            Self::Desync { step, difference } => write!(
                f,
                "two runs of step {step} gave different worlds: {difference}; look for state \
                 outside the world, such as a global, a clock, hash order or a left-out type"
            ),
            Self::PresentationWrites { system, subject } => write!(
                f,
                "`{system}` is in a presentation phase and can write `{subject}`, which a replay \
                 would not repeat; move the system to the simulation, or have it write only \
                 cosmetic and left-out data, with `&mut CommandQueue` for its commands"
            ),
            Self::ReadsPresentation { system, subject } => write!(
                f,
                "`{system}` is part of the simulation and reads `{subject}`, which presentation \
                 writes; move the system to a presentation phase, or split the type in two"
            ),
            Self::NotForPresentation { operation } => write!(
                f,
                "a presentation phase cannot {operation}, which a replay would not repeat; do it in \
                 the simulation, or use a left-out type"
            ),
            Self::Panicked { cause } => write!(f, "panicked: {cause}"),
            Self::System(error) => error.fmt(f),
            Self::Failed(report) => report.fmt(f),
        }
    }
}

/// The message, since this is the form in which `main` and `unwrap` show an error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {
    /// The wrapping variants print what they wrap, so they pass its source on.
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::System(error) => error.source(),
            Self::Failed(report) => report.error().source(),
            Self::ListenersFailed { errors, .. } => errors.first()?.source(),
            _ => None,
        }
    }
}
