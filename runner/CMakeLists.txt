# hipcts-run does not link HIP.
