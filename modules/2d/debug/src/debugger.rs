//! The service, and its share of a frame.

use std::fmt::{self, Display, Write};

use warpweft_assets::Assets;
use warpweft_ecs::{Resource, SnapshotError, SystemResult, World};
use warpweft_runtime::{Clock, Services, Window};
use warpweft_stage::{Canvas, Rect};

use crate::DebugModule;
use crate::hands::Hands;
use crate::history::History;
use crate::inspector::{Inspector, Lens};
use crate::panels::{self, Figures, Layout, Line};
use crate::reading::Reading;
use crate::ui::{Page, Ui};

/// The service that keeps the overlay.
pub struct Debugger {
    options: DebugModule,
    lens: Lens,
    hands: Hands,
    page: Page,
    lines: Vec<Line>,
    shows_inspector: bool,
    /// The overlay has frozen the game, and so thaws it on closing.
    holds_clock: bool,
}

/// What the overlay knows of one world. The world has it only while something is shown.
#[derive(Resource)]
#[resource(left_out)]
struct Desk {
    /// Whether the world kept times before, and so goes on keeping them after.
    was_timed: bool,
    reading: Reading,
    history: History,
    inspector: Inspector,
}

impl Desk {
    fn new(world: &mut World) -> Self {
        let was_timed = !world.times().is_empty();
        // A world with no clock shows no times.
        _ = world.keep_times(true);
        let (reading, history, inspector) = Default::default();
        Self { was_timed, reading, history, inspector }
    }
}

impl Debugger {
    pub(crate) fn new(options: DebugModule) -> Result<Self, SnapshotError> {
        let lens = Lens::new(options.codecs.clone(), options.locators.clone())?;
        let (hands, page, lines, shows_inspector, holds_clock) = Default::default();
        Ok(Self { options, lens, hands, page, lines, shows_inspector, holds_clock })
    }

    /// Whether the overlay is open.
    pub fn is_open(&self) -> bool {
        self.hands.is_open
    }

    /// Opens or closes it, as its key does.
    pub fn set_open(&mut self, is_open: bool) {
        self.hands.is_open = is_open;
    }

    /// Shows a line of the game's own, in the corner and in the overlay. It stays until it is set
    /// again or [cleared](Self::clear_lines). Setting it again allocates nothing, unless the value
    /// outgrows 64 bytes.
    pub fn set_line(&mut self, name: &'static str, value: impl Display) {
        let index = self.lines.iter().position(|line| line.name == name).unwrap_or_else(|| {
            self.lines.push(Line { name, value: String::with_capacity(64) });
            self.lines.len() - 1
        });
        let text = &mut self.lines[index].value;
        text.clear();
        // If a `Display` gives up, what it wrote is shown.
        _ = write!(text, "{value}");
    }

    /// Takes the game's lines away.
    pub fn clear_lines(&mut self) {
        self.lines.clear();
    }

    /// Each piece of text that the last frame showed, with its place in logical pixels.
    pub fn words(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.page.words()
    }

    pub(crate) fn take_events(&mut self, services: &mut Services) -> SystemResult {
        let window = services.get_mut::<Window>()?;
        let pixel_ratio = window.pixel_ratio();
        self.hands.begin_frame();
        window.take_events(|event| self.hands.take(event, &self.options.keys, pixel_ratio));
        // What is not drawn again, as under a scene that lacks the module, must claim nothing.
        self.hands.claims.areas.clear();
        (self.hands.claims.everywhere, self.hands.claims.keys) = (false, false);
        self.page.clear();
        if !self.is_open() && std::mem::take(&mut self.holds_clock) {
            services.get_mut::<Clock>()?.set_frozen(false);
        }
        Ok(())
    }

    fn frame(&mut self, world: &mut World, services: &mut Services) -> SystemResult {
        match (self.is_open() || self.options.has_corner, world.has_resource::<Desk>()) {
            (false, false) => return Ok(()),
            (false, true) => {
                let Desk { was_timed, .. } = world.remove_resource()?;
                return Ok(world.keep_times(was_timed)?);
            }
            (true, false) => {
                let desk = Desk::new(world);
                world.insert_resource(desk);
            }
            (true, true) => {}
        }
        world.lend_resource(|world, desk| self.work(desk, world, services))?
    }

    fn work(
        &mut self,
        desk: &mut Desk,
        world: &mut World,
        services: &mut Services,
    ) -> SystemResult {
        if !self.is_open() {
            (desk.history, desk.inspector) = Default::default();
        } else if !services.get::<Clock>()?.stands_still() || desk.history.len() == 0 {
            desk.history.record(world, self.options.history);
        }
        if desk.reading.renew(world, services)? {
            desk.inspector.expire();
        }
        if services.get::<Window>()?.is_visible() {
            services.lend(|assets: &mut Assets, rest| self.page.prepare(rest.get()?, assets))??;
            services.lend(|canvas, rest| self.draw(canvas, desk, world, rest))??;
            warpweft_stage::draw_over(services, self.page.view())?;
        }
        if let Some(request) = self.hands.request.take().filter(|_| self.is_open()) {
            let clock = services.get_mut::<Clock>()?;
            desk.reading.expire();
            self.holds_clock = true;
            desk.history.obey(request, world, clock)?;
        }
        Ok(())
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas,
        Desk { reading, history, inspector, .. }: &mut Desk,
        world: &mut World,
        services: &Services,
    ) -> SystemResult {
        let Self { options, lens, hands, page, lines, shows_inspector, .. } = self;
        let figures = Figures::new(reading, lines, options.budget, services)?;
        let mut ui = Ui::new(canvas, page, hands);
        if !ui.hands.is_open {
            panels::corner(&mut ui, &figures);
            return Ok(());
        }

        let layout = Layout::new(ui.size());
        if layout.is_wide || !*shows_inspector {
            panels::overview(&mut ui, &layout, &figures, shows_inspector, &mut options.gizmos);
        }
        panels::timeline(&mut ui, &layout, &options.keys, history, world.step(), services.get()?);
        options.gizmos.iter().for_each(|gizmo| gizmo.draw(&mut ui, world));
        if *shows_inspector
            && inspector.show(&mut ui, layout.inspector, shows_inspector, lens, world)
        {
            history.record(world, options.history);
            reading.expire();
        }
        Ok(())
    }
}

/// Does the overlay's work for a frame. An engine calls this. A host with none does so after its
/// schedule has run, and leaves out the simulation while the [`Clock`]
/// [stands still](Clock::stands_still).
///
/// # Errors
/// Without the [`DebugModule`], or if the world or the GPU refuses.
pub fn run_overlay(world: &mut World, services: &mut Services) -> SystemResult {
    services.lend(|this: &mut Debugger, services| this.frame(world, services))?
}

impl fmt::Debug for Debugger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Debugger").field("is_open", &self.is_open()).finish_non_exhaustive()
    }
}
