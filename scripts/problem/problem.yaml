name: Triominos
uuid: 052dfe9e-98c5-4d49-b04c-0c273ecb3803
validation: custom
