"""Events that members are told of, and their delivery by mail and to chats."""
