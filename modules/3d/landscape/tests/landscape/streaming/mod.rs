//! The cache, region files, and regions that come and go.

mod cache;
mod files;
mod regions;
