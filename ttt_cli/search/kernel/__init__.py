"""The compiled prover, for boards of up to 64 cells. Start reading at `prover.pyx`."""
