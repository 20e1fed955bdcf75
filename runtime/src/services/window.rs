use warpweft_backend_api::{PlatformEvent, WindowOptions};

/// Room for a busy frame, so that the first click of a game allocates nothing.
pub(crate) const USUAL_EVENTS: usize = 64;

/// The window as of this frame, and the way to end the game. To change the window, ask the platform
/// in `Devices`.
#[derive(Debug)]
pub struct Window {
    size: [u32; 2],
    pixel_ratio: f32,
    is_focused: bool,
    is_hidden: bool,
    withholds_drawing: bool,
    events: Vec<PlatformEvent>,
    intercepts_closing: bool,
    is_quitting: bool,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            size: WindowOptions::default().size,
            pixel_ratio: 1.0,
            is_focused: true,
            is_hidden: false,
            withholds_drawing: false,
            events: Vec::with_capacity(USUAL_EVENTS),
            intercepts_closing: false,
            is_quitting: false,
        }
    }
}

impl Window {
    /// Its width and height in physical pixels. A minimised window may have none.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The physical pixels in a logical one. A report of less than 1/16 or more than 16 is ignored.
    pub fn pixel_ratio(&self) -> f32 {
        self.pixel_ratio
    }

    /// Whether keys come here.
    pub fn is_focused(&self) -> bool {
        self.is_focused
    }

    /// Whether this frame is drawn: the window is not hidden, has an area, and drawing is not
    /// [withheld](Self::withhold_drawing).
    pub fn is_visible(&self) -> bool {
        !self.is_hidden && !self.size.contains(&0) && !self.withholds_drawing
    }

    /// Says whether frames go undrawn, as while a GPU is given time to come back. The game plays on.
    pub fn withhold_drawing(&mut self, withholds: bool) {
        self.withholds_drawing = withholds;
    }

    /// What the platform has reported since the last frame, in order.
    pub fn events(&self) -> &[PlatformEvent] {
        &self.events
    }

    /// Takes the events that `takes` is true of out of this frame. From a listener of
    /// [`EventsArrived`](crate::EventsArrived), that keeps them from the whole game.
    pub fn take_events(&mut self, mut takes: impl FnMut(&PlatformEvent) -> bool) {
        self.events.retain(|event| !takes(event));
    }

    /// Whether the player has asked to close the window since the last frame.
    pub fn is_close_requested(&self) -> bool {
        self.events.contains(&PlatformEvent::CloseRequested)
    }

    /// Says whether such a request is left to the game, which can ask the player and then
    /// [`quit`](Self::quit). Otherwise it ends the game with this frame.
    pub fn intercept_closing(&mut self, intercepts: bool) {
        self.intercepts_closing = intercepts;
    }

    /// Ends the game with this frame. Every scene's `exit` is called.
    pub fn quit(&mut self) {
        self.is_quitting = true;
    }

    /// Whether the game is ending.
    pub fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    pub(crate) fn resize(&mut self, size: [u32; 2], pixel_ratio: f32) {
        self.size = size;
        if (1.0 / 16.0..=16.0).contains(&pixel_ratio) {
            self.pixel_ratio = pixel_ratio;
        }
    }

    pub(super) fn take_in(&mut self, events: &[PlatformEvent]) {
        self.events.clear();
        self.events.extend_from_slice(events);
        for event in events {
            match *event {
                PlatformEvent::Resized { size, pixel_ratio } => self.resize(size, pixel_ratio),
                PlatformEvent::Focus(is_focused) => self.is_focused = is_focused,
                PlatformEvent::Hidden => self.is_hidden = true,
                PlatformEvent::Resumed { .. } => self.is_hidden = false,
                _ => {}
            }
        }
    }

    /// Listeners of the request have had their chance to intercept it.
    pub(super) fn close_unless_intercepted(&mut self) {
        self.is_quitting |= self.is_close_requested() && !self.intercepts_closing;
    }
}
