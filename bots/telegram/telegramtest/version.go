package telegramtest

import (
	"errors"
	"strings"
)

// APIVersion is a version of the Bot API, as ten times its number.
type APIVersion int

// The versions that Server can simulate.
const (
	// Version101 has no ephemeral messages.
	Version101 APIVersion = 101
	// Version102 has the methods that edit ephemeral messages, but ignores ephemeral_message_parameters.
	Version102 APIVersion = 102
	Version103 APIVersion = 103
	Version104 APIVersion = 104
)

// SetAPIVersion simulates a self-hosted server of version. Before Version103, a send with ephemeral_message_parameters
// is posted in public, and is recorded as a violation. The default is Version104.
func (s *Server) SetAPIVersion(version APIVersion) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.apiVersion = version
}

func (v APIVersion) hasMethod(method string) bool {
	return v >= Version102 || !strings.Contains(method, "Ephemeral")
}

// rejectSendWithoutChat validates in the server's order: text, ephemeral_message_parameters, chat_id. A request with a
// malformed ephemeral_message_parameters tests the version, and is not a violation.
func (s *Server) rejectSendWithoutChat(r *request) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch parameters := r.fields[ephemeralParamsField]; {
	case r.fields["text"] == "":
		return errors.New("message text is empty")
	case parameters == "" || strings.HasPrefix(parameters, "{"):
		return errors.New("chat_id is empty")
	case s.apiVersion < Version103:
		return newBadRequestError("chat_id is empty")
	default:
		return newBadRequestError("object expected as EphemeralMessageParameters")
	}
}
