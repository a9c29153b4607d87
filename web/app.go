// Package web holds the built browser app, for the host to serve and publish.
package web

import "io/fs"

// App is the app's static files, with index.html at its root.
// It is nil unless the program was built with the tag "app", as scripts/build does.
var App fs.FS
