"""The picture of the network. It shows who lists whom, and reads no trust value."""
