name: Triominos
validation: custom
