//! Prints the checksums, as `checksums.mjs` does.

fn main() {
    println!("maths {:016x}", portable::checksum_of_maths());
    println!("physics {:016x}", portable::checksum_of_physics());
    println!("swarm {:016x}", portable::checksum_of_swarm());
}
