"""Settings, URLs, the server and the console command."""
