"""Many runs and sweeps, on one core or many."""
