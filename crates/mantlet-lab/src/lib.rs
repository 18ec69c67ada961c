//! The questions that Mantlet answers, and their reports.
