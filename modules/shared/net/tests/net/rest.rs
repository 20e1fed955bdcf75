//! The REST client, against a service with rotating tokens.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use warpweft_backend_api::{HttpRequest, HttpResponse, Network, NetworkError};
use warpweft_headless::MemoryNetwork;
use warpweft_native_network::NativeNetwork;
use warpweft_net::rest::{Login, Rest, RestCall, RestError};

type Answer = Result<HttpResponse, NetworkError>;

fn answer(status: u16, body: &str) -> Answer {
    Ok(HttpResponse::new(status, body.into()))
}

fn header<'a>(request: &'a HttpRequest, name: &str) -> Option<&'a str> {
    let found = request.headers.iter().find(|(given, _)| given.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value.as_str())
}

/// The tokens of one generation.
fn login(generation: u32) -> Login {
    Login::new(format!("secret-a{generation}"), format!("secret-r{generation}"))
}

/// It echoes a call's body. Its first access token has expired.
#[derive(Default)]
struct Service {
    generation: u32,
    expired: bool,
    /// Stands in for the answer to a refresh.
    outage: Option<Answer>,
    seen: Vec<HttpRequest>,
}

impl Service {
    fn answer(&mut self, request: &HttpRequest) -> Answer {
        self.seen.push(request.clone());
        let Login { access, refresh, .. } = login(self.generation);
        if !request.url.ends_with("/v1/refresh") {
            let known = header(request, "Authorization") == Some(&format!("Bearer {access}"));
            let status = if known && !self.expired { 200 } else { 401 };
            Ok(HttpResponse::new(status, request.body.clone()))
        } else if let Some(outage) = &self.outage {
            outage.clone()
        } else if request.body == json!(refresh).to_string().as_bytes() {
            (self.generation, self.expired) = (self.generation + 1, false);
            answer(200, &json!(login(self.generation)).to_string())
        } else {
            answer(401, "")
        }
    }

    fn paths(&self) -> Vec<&str> {
        self.seen.iter().map(|request| request.url.rsplit('/').next().unwrap()).collect()
    }
}

fn client(network: impl Network + 'static, base: &str) -> Rest {
    let rest = Rest::new(Arc::new(network), base).with_refresh(
        |old| HttpRequest::new("POST", "/refresh").with_body(json!(old.refresh).to_string().into()),
        |new: Login, _| new,
    );
    rest.set_login(Some(login(0)));
    rest
}

fn expired(outage: Option<Answer>) -> (Rest, Arc<Mutex<Service>>) {
    let service = Arc::new(Mutex::new(Service { expired: true, outage, ..Service::default() }));
    let (network, served) = (MemoryNetwork::new(), service.clone());
    network.set_http_handler(move |request| served.lock().unwrap().answer(request));
    (client(network, "https://shop.test/v1/"), service)
}

fn always(given: Answer) -> Rest {
    let network = MemoryNetwork::new();
    network.set_http_handler(move |_| given.clone());
    client(network, "https://shop.test/v1")
}

fn finish<T: serde::de::DeserializeOwned>(mut call: RestCall<T>) -> Result<T, RestError> {
    let outcome = (0..10).find_map(|_| call.poll()).expect("it never finished");
    assert!(call.poll().is_none());
    outcome
}

#[test]
fn a_call_has_json_a_bearer_token_and_ten_seconds() {
    let (rest, service) = expired(None);
    service.lock().unwrap().expired = false;
    assert_eq!(finish(rest.post("/scores", &[3, 1])), Ok([3, 1]));
    assert_eq!(finish(rest.with_timeout(Duration::from_secs(2)).delete("@other.test")), Ok(()));
    let [post, delete] = &service.lock().unwrap().seen[..] else { panic!("not two requests") };
    assert_eq!((&*post.method, &*post.url), ("POST", "https://shop.test/v1/scores"));
    assert_eq!((&*delete.method, &*delete.url), ("DELETE", "https://shop.test/v1/@other.test"));
    assert_eq!([post.timeout.as_secs(), delete.timeout.as_secs()], [10, 2]);
    assert_eq!(header(post, "Content-Type"), Some("application/json"));
    assert_eq!(header(delete, "Content-Type"), None);
}

#[test]
fn a_401_refreshes_and_retries() {
    let (rest, service) = expired(None);
    assert_eq!(finish(rest.send("PUT", "name", &"Ada")), Ok("Ada".to_owned()));
    assert_eq!(service.lock().unwrap().paths(), ["name", "refresh", "name"]);
    assert_eq!(rest.login(), Some(login(1)));
}

#[test]
fn a_second_401_is_the_answer() {
    let (rest, service) = expired(Some(answer(200, &json!(login(7)).to_string())));
    assert_eq!(finish::<()>(rest.get("me")), Err(RestError::Status { status: 401, body: vec![] }));
    assert_eq!(service.lock().unwrap().paths(), ["me", "refresh", "me"]);
    assert_eq!(rest.login(), Some(login(7)));
}

#[test]
fn with_no_login_a_401_is_the_answer() {
    let (rest, service) = expired(None);
    rest.set_login(None);
    assert!(matches!(finish::<()>(rest.get("me")), Err(RestError::Status { status: 401, .. })));
    let [only] = &service.lock().unwrap().seen[..] else { panic!("not one request") };
    assert_eq!(header(only, "Authorization"), None);
}

#[test]
fn calls_that_are_refused_together_share_one_refresh_and_its_fate() {
    for outage in [None, Some(Err(NetworkError::TimedOut)), Some(answer(403, ""))] {
        let (rest, service) = expired(outage.clone());
        let mut calls = ["a", "b", "late"].map(|path| rest.clone().get::<()>(path));
        assert!(calls[0].poll().is_none());
        let outcomes = calls.map(finish);
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
        assert_eq!(outcomes[0].is_ok(), outage.is_none());
        let service = service.lock().unwrap();
        assert_eq!(service.paths().iter().filter(|path| **path == "refresh").count(), 1);
    }
}

#[test]
fn a_refresh_that_fails_keeps_the_login_for_the_next_call() {
    let unreachable = NetworkError::Unreachable { address: "shop".into(), cause: "down".into() };
    let busy = [500, 503, 408, 429, 302].map(|status| answer(status, ""));
    for outage in busy.into_iter().chain([Err(unreachable), answer(200, "<p>Hotel wifi</p>")]) {
        let (rest, service) = expired(Some(outage));
        assert_ne!(finish::<()>(rest.get("me")).unwrap_err(), RestError::LoggedOut);
        assert_eq!(rest.login(), Some(login(0)));
        service.lock().unwrap().outage = None;
        assert_eq!(finish(rest.get("me")), Ok(()));
    }
}

#[test]
fn a_refused_refresh_ends_the_login() {
    for status in [400, 401, 403] {
        let (rest, _) = expired(Some(answer(status, "")));
        assert_eq!(finish::<()>(rest.get("me")), Err(RestError::LoggedOut));
        assert_eq!(rest.login(), None);
    }
}

#[test]
fn a_cancelled_call_is_not_sent_again_and_its_refresh_is_not_lost() {
    let (rest, service) = expired(None);
    drop(rest.get::<()>("never"));
    assert!(rest.get::<()>("once").poll().is_none());
    assert_eq!(rest.login(), Some(login(1)));
    assert_eq!(service.lock().unwrap().paths(), ["once", "refresh"]);
}

#[test]
fn a_call_is_never_sent_again_as_someone_else() {
    let (rest, service) = expired(None);
    let mut call = rest.post::<u32>("buy", &1);
    assert!(call.poll().is_none());
    rest.set_login(Some(login(50)));
    assert_eq!(finish(call), Err(RestError::LoggedOut));
    assert_eq!(rest.login(), Some(login(50)));
    assert_eq!(service.lock().unwrap().paths(), ["buy", "refresh"]);
}

#[test]
fn what_is_not_the_json_expected_is_explained() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Profile {
        level: u32,
    }
    let read = |body| finish::<Profile>(always(answer(200, body)).get("me"));
    assert_eq!(read(r#"{"level": 3}"#), Ok(Profile { level: 3 }));
    let deep = "[".repeat(10_000);
    for (body, told) in [("{}", "missing field `level`"), ("{", "EOF"), (&deep, "line 1 column")] {
        let error = read(body).unwrap_err();
        assert!(matches!(&error, RestError::Decode(why) if why.contains(told)), "{error}");
    }
    let keyed_by_pairs = std::collections::BTreeMap::from([((1, 2), 3)]);
    let call = always(answer(200, "")).post::<()>("map", &keyed_by_pairs);
    assert!(matches!(finish(call), Err(RestError::Encode(_))));
}

#[test]
fn no_token_is_ever_printed() {
    let rest = always(answer(403, "secret-a0 may not"));
    let nowhere = client(MemoryNetwork::new(), "https://shop.test");
    let errors = [
        finish::<u32>(rest.get("me")),
        finish(always(answer(200, r#""secret-a1""#)).get("me")),
        finish(nowhere.get("me?token=secret-a0")),
    ]
    .map(Result::unwrap_err);
    assert_eq!(errors[0], RestError::Status { status: 403, body: "secret-a0 may not".into() });
    let messages = errors.each_ref().map(ToString::to_string);
    let printed = format!("{:?}", (&rest, rest.login(), rest.get::<()>("me"), errors, messages));
    assert!(!printed.contains("secret"), "{printed}");
}

#[test]
fn it_refreshes_over_a_real_connection() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let base = format!("http://{}/v1", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        let mut service = Service { expired: true, ..Service::default() };
        for tcp in listener.incoming().take(3) {
            let mut tcp = BufReader::new(tcp.unwrap());
            let mut lines = tcp.by_ref().lines().map(Result::unwrap);
            let first = lines.next().unwrap();
            let [method, path, _] = first.split(' ').collect::<Vec<_>>()[..] else { panic!() };
            let mut request = HttpRequest::new(method, path);
            request.headers.extend(lines.map_while(|line| {
                line.split_once(": ").map(|(name, value)| (name.into(), value.into()))
            }));
            request.body = vec![0; header(&request, "Content-Length").unwrap().parse().unwrap()];
            tcp.read_exact(&mut request.body).unwrap();
            let HttpResponse { status, body, .. } = service.answer(&request).unwrap();
            let head = format!("HTTP/1.1 {status} \r\nConnection: close\r\n\r\n");
            tcp.get_mut().write_all(&[head.into(), body].concat()).unwrap();
        }
        service
    });
    let rest = client(NativeNetwork::new(), &base);
    let (mut call, start) = (rest.post::<Value>("scores", &json!({"best": 9})), Instant::now());
    let outcome = loop {
        match call.poll() {
            Some(outcome) => break outcome,
            None => assert!(start.elapsed().as_secs() < 60, "it never finished"),
        }
        std::thread::sleep(Duration::from_millis(1));
    };
    assert_eq!(outcome, Ok(json!({"best": 9})));
    assert_eq!(server.join().unwrap().paths(), ["scores", "refresh", "scores"]);
    assert_eq!(rest.login(), Some(login(1)));
}
