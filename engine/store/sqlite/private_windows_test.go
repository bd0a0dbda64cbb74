package sqlite

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func TestFilesArePrivateInAFolderThatEveryoneCanRead(t *testing.T) {
	folder := t.TempDir()
	open, err := windows.SecurityDescriptorFromString("D:(A;OICI;FA;;;WD)")
	check(t, err)
	list, _, err := open.DACL()
	check(t, err)
	check(t, windows.SetNamedSecurityInfo(folder, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION, nil, nil, list, nil))

	path, backup := filepath.Join(folder, "game.db"), filepath.Join(folder, "backup.db")
	s := serve(t, path)
	addGuests(t, s, 1)
	check(t, s.Backup(t.Context(), backup))
	for file, public := range map[string]bool{folder: true, path: false, path + "-wal": false, path + "-shm": false, backup: false} {
		access, err := windows.GetNamedSecurityInfo(file, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
		check(t, err)
		if strings.Contains(access.String(), ";WD)") != public {
			t.Errorf("%s has the permissions %s", file, access)
		}
	}
}
