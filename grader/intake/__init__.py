"""Turn files, notebooks, archives and LMS downloads into submissions."""
