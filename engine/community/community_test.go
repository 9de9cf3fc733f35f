package community_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"noughts/engine/community"
)

func TestFullRoleListRejectsNewIDButAllowsRename(t *testing.T) {
	r := community.Rules{AdminsOnly: true}
	for i := range community.MaxListLength {
		require.NoError(t, r.AllowRole(community.NamedID{ID: fmt.Sprint(i)}))
	}
	require.True(t, r.AllowsMember(false, []string{"3"}), "AllowRole must clear AdminsOnly")
	require.ErrorIs(t, r.AllowRole(community.NamedID{ID: "one more"}), community.ErrListFull)
	require.NoError(t, r.AllowRole(community.NamedID{ID: "3", Name: "Renamed"}))
	require.Len(t, r.Roles, community.MaxListLength)
	require.Contains(t, r.Roles, community.NamedID{ID: "3", Name: "Renamed"})
}
