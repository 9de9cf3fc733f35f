package bots

import "context"

// FileSender is a Platform that can send a file without the Responder of the press that requested it, as after a restart.
type FileSender interface {
	// SendFile sends file to the presser alone. pressed is the address of a press whose Responder had SendFile.
	SendFile(ctx context.Context, pressed Address, file File) error
}
