name: local
version: 3.1.4
