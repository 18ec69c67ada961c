//! Mantlet on disk: pack folders, sheets and recordings.
