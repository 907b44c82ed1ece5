// This file keeps the published reports out of the download of the Go module.
module results
