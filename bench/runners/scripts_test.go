// Runs a directory of scripts with Go's testscript, as its users do. SUITE holds the settings as JSON.
package scripts

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestScripts(t *testing.T) {
	var suite struct {
		Directory  string
		Env        map[string]string
		Conditions map[string]bool
		Commands   []string
	}
	if err := json.Unmarshal([]byte(os.Getenv("SUITE")), &suite); err != nil {
		t.Fatal(err)
	}
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for _, name := range suite.Commands {
		name := name
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			if err := ts.Exec(name, args...); (err != nil) != negated {
				ts.Fatalf("unexpected outcome: %v", err)
			}
		}
	}
	testscript.Run(t, testscript.Params{
		Dir:  suite.Directory,
		Cmds: commands,
		Setup: func(env *testscript.Env) error {
			for name, value := range suite.Env {
				env.Setenv(name, os.Expand(value, env.Getenv))
			}
			return nil
		},
		Condition: func(name string) (bool, error) {
			if value, known := suite.Conditions[name]; known {
				return value, nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
	})
}
