"""Photo in, Table out."""
