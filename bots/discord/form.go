package discord

import (
	"crypto/rand"
	"mime/multipart"
	"sync"

	"noughts/bots"
)

// initialFormCapacity fits the request of most boards.
const initialFormCapacity = 32 << 10

// formBufferPool avoids discordgo's multipart encoder, which would be most of the allocation of a press.
var formBufferPool = sync.Pool{New: func() any { return new(make([]byte, 0, initialFormCapacity)) }}

// Only Discord sees formBoundary, so no user can inject it into a name or a file, and all forms can share these headers.
var (
	formBoundary        = rand.Text()
	formContentType     = "multipart/form-data; boundary=" + formBoundary
	payloadPartHeader   = formatPartHeader(`form-data; name="payload_json"`, "application/json")
	picturePartHeader   = formatFilePartHeader(pictureFilename, "image/png")
	animationPartHeader = formatFilePartHeader(animationFilename, "image/gif")
	closingBoundary     = "\r\n--" + formBoundary + "--\r\n"
)

// partHeader is the boundary line and the headers of one part.
type partHeader string

func formatPartHeader(disposition, contentType string) partHeader {
	return partHeader("--" + formBoundary + "\r\nContent-Disposition: " + disposition + "\r\nContent-Type: " + contentType + "\r\n\r\n")
}

func formatFilePartHeader(name, contentType string) partHeader {
	return "\r\n" + formatPartHeader(multipart.FileContentDisposition("files[0]", name), contentType)
}

// upload is the file of a request. The zero value means no file.
type upload struct {
	header partHeader
	chunks func() [][]byte
}

func newFileUpload(file bots.File) upload {
	return upload{formatFilePartHeader(file.Name, "application/octet-stream"), func() [][]byte { return [][]byte{file.Data} }}
}

func appendForm(form, payload []byte, file upload) []byte {
	form = append(append(append(form, payloadPartHeader...), payload...), file.header...)
	for _, chunk := range file.chunks() {
		form = append(form, chunk...)
	}
	return append(form, closingBoundary...)
}
