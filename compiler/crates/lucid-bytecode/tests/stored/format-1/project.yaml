name: format-1
assets: [motto.txt]
