package dialect

import (
	"crypto/tls"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// formatDriverConfig returns the user, password, address, database and TLS mode that the driver receives.
func formatDriverConfig(backend Backend) string {
	const format = "%s %s %s %s %s"
	switch b := backend.(type) {
	case postgresBackend:
		c := b.config
		_, address := pgconn.NetworkAddress(c.Host, c.Port)
		return fmt.Sprintf(format, c.User, c.Password, address, c.Database, formatTLSMode(c.TLSConfig, len(c.Fallbacks) > 0))
	case mysqlBackend:
		c := b.config
		return fmt.Sprintf(format, c.User, c.Passwd, c.Addr, c.DBName,
			map[string]string{"false": "off", "preferred": "preferred", "skip-verify": "required", "true": "verified"}[c.TLSConfig])
	}
	return ""
}

func formatTLSMode(config *tls.Config, hasFallback bool) string {
	switch {
	case config == nil:
		return "off"
	case hasFallback:
		return "preferred"
	case config.InsecureSkipVerify:
		return "required"
	}
	return "verified"
}

func TestParseBackendAcceptsProviderURLs(t *testing.T) {
	for text, expected := range map[string]string{
		"postgresql://u:secret@db.example/n?sslmode=require&channel_binding=require":                     "u secret db.example:5432 n required",
		"postgres://u.ref:secret@db.example:6543/n?pgbouncer=true&connection_limit=1&supa=base-pooler.x": "u.ref secret db.example:6543 n preferred",
		"postgres://u%40srv:secret%2F%3F%23%25+@db.example/n?ssl=true":                                   "u@srv secret/?#%+ db.example:5432 n required",
		"postgres://u:secret@x@[::1]:5433/n?sslmode=verify-full":                                         "u secret@x [::1]:5433 n verified",
		"postgres://u:secret@db.example/n?sslmode=no-verify&uselibpqcompat=true":                         "u secret db.example:5432 n required",
		"postgres://db.example/n?user=u&password=secret+1;2&sslmode=disable":                             "u secret+1;2 db.example:5432 n off",
		"postgres://u:secret@/n?host=/cloudsql/p:r:i":                                                    "u secret /cloudsql/p:r:i/.s.PGSQL.5432 n off",
		"\"POSTGRES://u:secret@db.example/n\"\r\n":                                                       "u secret db.example:5432 n preferred",

		"mysql://u:secret@db.example:25060/n?ssl-mode=REQUIRED":                   "u secret db.example:25060 n required",
		`mysql://u:secret@db.example/n?ssl={"rejectUnauthorized":true}`:           "u secret db.example:3306 n verified",
		"mysql://u:secret@db.example/n?sslaccept=strict&ssl=true":                 "u secret db.example:3306 n verified",
		"mariadb://u:secret%40%2F%3A@[::1]/n?reconnect=true":                      "u secret@/: [::1]:3306 n preferred",
		"mysql://u:secret@db.example/n?useSSL=false&allowPublicKeyRetrieval=true": "u secret db.example:3306 n off",
		"mysql://u:secret@/n?socket=/run/a+b.sock&ssl-mode=DISABLED":              "u secret /run/a+b.sock n off",
	} {
		backend, err := ParseBackend(text)
		require.NoError(t, err, text)
		assert.Equal(t, expected, formatDriverConfig(backend), text)
		assert.NotContains(t, backend.String(), "secret", text)
	}
	for text, expected := range map[string]SQLiteFile{
		"sqlite:a.db": "a.db", "sqlite://a.db": "a.db", "sqlite:///data/a.db": "/data/a.db", `SQLite:C:\a.db`: `C:\a.db`,
	} {
		backend, err := ParseBackend(text)
		require.NoError(t, err, text)
		assert.Equal(t, expected, backend, text)
	}
}

func TestParseBackendRejectsInvalidURLWithoutRevealingPassword(t *testing.T) {
	expectedErrors := map[string]string{
		"":                                  "write it as",
		"sqlite:":                           "write it as",
		"sqlite::memory:":                   "must be a file",
		"sqlite:~/noughts.db":               "in full",
		"redis://u:secret@h/0":              "write it as",
		"host=h password=secret":            "write it as",
		"mysql://u:secret@tcp(h:3306)/n":    "not a URL",
		"mysql://u:secret@h":                "a database's name",
		"mysql://u:secret@h/n?color=red":    `"color": not known`,
		"mysql://u:secret@h/n?ssl-mode=yep": `"ssl-mode": expected`,
		"mysql://u:secret@h/n?ssl-ca=gone":  `"ssl-ca": open gone`,
		"mysql://u:secret@h/n?sslMode=REQUIRED&useSSL=false": "conflicts",
		"postgres://u:secret@h/n?sslmode=yep":                "sslmode",
		"postgres://h/n?password=secret&connect_timeout=x":   "connect_timeout",
	}
	for _, suffix := range []string{
		"u:secret@h/n", "//u:secret", "//u:se/secret@h/n", "//u:12/secret@h/n", "//u:12?secret@h/n", "//u:12#secret@h/n",
		"//u:100%secret@h/n", "//u:[secret]@h/n", "//u:a secret@h/n", "//u:a@secret/b@h/n", "//u:a@secret?b@h/n", "//u:a@secret/n?b=c@h/n",
		"//u@h/n&password=secret", "//u@h/n?password=100%secret",
	} {
		expectedErrors["postgres:"+suffix], expectedErrors["mysql:"+suffix] = "not a URL", "not a URL"
	}
	for text, expected := range expectedErrors {
		if _, err := ParseBackend(text); assert.ErrorContains(t, err, expected, text) {
			assert.NotContains(t, err.Error(), "secret", text)
		}
	}
}
