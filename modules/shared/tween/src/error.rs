/// What went wrong with a tween or a timer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each field is")]
pub enum TweenError {
    /// Some calls, or closures that reach a field, returned an error or panicked. The rest went on.
    #[error("a closure of a timer or a tween failed: {}", causes.join("; "))]
    CallsFailed { causes: Vec<String> },
    /// A timeline has no label of this name.
    #[error("the timeline has no label `{label}`; add one with `Tween::label`")]
    UnknownLabel { label: String },
    /// A frame's tween would have changed the simulation of a scene that rolls back.
    #[error(
        "`{component}` is part of a simulation that rolls back, so a frame's tween was dropped; \
         use `FixedTweens`, or make the component cosmetic"
    )]
    WritesSimulation { component: &'static str },
}
