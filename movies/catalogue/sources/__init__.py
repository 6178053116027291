"""Outside catalogues. None is contacted until the operator turns it on."""
