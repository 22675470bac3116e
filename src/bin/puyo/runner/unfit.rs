//! Faults of the machine, which no program is to be blamed for.

use std::io;

use crate::wording;

/// No program can be judged here, so there is no use in going on to the next.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unfit(String);

impl Unfit {
    pub(super) fn temporary_folder(error: io::Error) -> Unfit {
        let (folder, cause) = (std::env::temp_dir(), wording::describe(&error.into()));
        let folder = folder.display();
        Unfit(say!(
            "cannot write in the temporary folder {folder}: {cause}",
            "임시 폴더 {folder}에 쓸 수 없습니다: {cause}"
        ))
    }

    pub(super) fn sandbox(error: &anyhow::Error) -> Unfit {
        let cause = wording::describe(error);
        Unfit(say!(
            "programs cannot be confined here: {cause}\n\
             If you trust the code, --no-sandbox runs it with all of your own rights.",
            "이 컴퓨터에서는 프로그램을 격리할 수 없습니다: {cause}\n\
             믿을 수 있는 코드라면 --no-sandbox로 사용자의 모든 권한을 주어 실행할 수 있습니다."
        ))
    }
}
