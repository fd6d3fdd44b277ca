"""Reading FASERIP characters from stat blocks and from Foundry VTT."""
