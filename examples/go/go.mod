module example.com/jump

go 1.26.0
