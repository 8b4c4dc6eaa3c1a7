//! Oracles and generators shared by the tests.
