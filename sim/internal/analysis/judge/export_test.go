package judge

var Replacing = replacing
