//! The job that makes samples ready for a backend.

use serde::{Deserialize, Serialize};
use warpweft_backend_api::dsp::Ends;
use warpweft_runtime::PureJob;

use crate::error::Checked;
use crate::{Pcm, Recipe, Score};

/// For a backend that has no rate of its own.
const USUAL_RATE: u32 = 44_100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Material {
    Take(Pcm),
    File(Pcm),
    Recipe(Recipe),
    Score(Score),
}

impl Material {
    pub(crate) fn check(&self) -> Checked {
        match self {
            Self::Take(_) | Self::File(_) => Ok(()),
            Self::Recipe(recipe) => recipe.check(),
            Self::Score(score) => score.check(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Prepare {
    pub(crate) material: Material,
    pub(crate) rate: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Prepared {
    pub(crate) pcm: Pcm,
    /// When the next segment starts, if it is one.
    pub(crate) seconds: f64,
}

impl PureJob for Prepare {
    type Output = Checked<Prepared>;

    fn run(self) -> Self::Output {
        let rate = self.rate.unwrap_or(USUAL_RATE);
        let pcm = match self.material {
            Material::Take(pcm) => {
                pcm.folded().trimmed().resampled_with(rate, Ends::Silent)?.levelled()
            }
            Material::File(pcm) => pcm.folded().resampled(rate)?.tamed(),
            Material::Recipe(recipe) => recipe.render(rate)?,
            Material::Score(score) => {
                return Ok(Prepared { pcm: score.render(rate)?, seconds: score.seconds() });
            }
        };
        Ok(Prepared { seconds: pcm.seconds(), pcm })
    }
}
