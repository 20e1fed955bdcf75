//! Save slots with checksums, migrations, backups and an autosaver.

#![forbid(unsafe_code)]
