//! HTTP, answered by a function.

use std::sync::Arc;

use warpweft_backend_api::{HttpRequest, HttpResponse, NetworkError, PendingResponse};

use super::{MemoryNetwork, nobody_at, port_of};

type Answer = Result<HttpResponse, NetworkError>;

pub(super) type Handler = Arc<dyn Fn(&HttpRequest) -> Answer + Send + Sync>;

pub(super) struct MemoryResponse {
    pub(super) network: MemoryNetwork,
    pub(super) request: Option<HttpRequest>,
}

impl MemoryResponse {
    fn answer(&self, request: &HttpRequest) -> Answer {
        let port = port_of(&request.url, "http")?;
        let machine = self.network.machine();
        if let Some(door) = machine.doors.open.get(&port) {
            return Ok(door.answer(request));
        }
        let handler = machine.handler.clone().ok_or_else(|| nobody_at(&request.url))?;
        // The handler may use the network.
        drop(machine);
        handler(request)
    }
}

impl PendingResponse for MemoryResponse {
    fn poll(&mut self) -> Option<Answer> {
        let request = self.request.take()?;
        let limit = request.max_bytes;
        Some(match self.answer(&request) {
            Ok(response) if response.body.len() > limit => Err(NetworkError::TooLarge { limit }),
            answer => answer,
        })
    }
}
