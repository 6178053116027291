"""What `filmtrust serve` runs: the web server and the background worker."""
