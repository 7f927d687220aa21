module idp

go 1.25
