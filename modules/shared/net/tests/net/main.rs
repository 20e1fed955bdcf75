mod link;
mod rest;
mod rollback;
