"""From source/ to release/: what students get, and the checks that it gives nothing away."""
