package discord

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDecodeAcceptsUnpairedSurrogateInNickname(t *testing.T) {
	var i interaction
	require.NoError(t, i.decode([]byte(`{"member":{"nick":"Ann\ud83d","user":{"global_name":null},"permissions":"32"},"id":"7"}`)))
	assert.Equal(t, interaction{ID: "7", Member: member{Nick: "Ann\uFFFD", Permissions: 32}}, i)
}
