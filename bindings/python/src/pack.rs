//! Packs that hold their own files, so that they can be pickled.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use mantlet_lab::ask::Desk;
use mantlet_pack::{Assets, Bytes, Fault, Folder, PackError, key::Setting};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBytes, PyDict, PyType},
};

use crate::convert::Result;

/// Pack files or folders, loaded in order on top of the built-in packs.
///
/// A pack reads its files and models once, and never changes. It can be pickled, models and all.
#[pyclass(frozen, module = "mantlet")]
#[derive(Clone)]
pub struct Pack {
    pub loaded: Arc<mantlet_pack::Pack>,
    /// What it was loaded from, for the commands in reports.
    paths: Arc<[PathBuf]>,
    /// Each folder, and the assets of it that have been read.
    folders: Arc<[(Folder, Arc<Kept>)]>,
}

/// Files by their paths.
type Files = BTreeMap<String, Py<PyBytes>>;

/// A pack as plain data: its paths, each folder's label, files and assets, and its settings.
type Saved = (Vec<PathBuf>, Vec<(String, Files, Files)>, Vec<(String, String)>);

#[pymethods]
impl Pack {
    #[new]
    #[pyo3(signature = (*paths))]
    fn new(py: Python, paths: Vec<PathBuf>) -> Result<Self> {
        py.detach(|| {
            let folders = paths.iter().map(|path| mantlet_store::read_folder(path));
            Self::load(folders.collect::<Result<_, _>>()?, paths, &[])?.with_models()
        })
    }

    /// A pack of one file of TOML.
    #[staticmethod]
    fn from_text(py: Python, text: &str) -> Result<Self> {
        Ok(py.detach(|| Self::load(vec![Folder::from_text("pack.toml", text)], Vec::new(), &[]))?)
    }

    /// A copy with some values overridden, as by `--set`: `pack.set({"heavy.gun.reload": "8 s"})`.
    fn set(&self, values: &Bound<PyDict>) -> Result<Self> {
        let setting = |(key, value): (Bound<PyAny>, Bound<PyAny>)| -> PyResult<_> {
            let items = value.extract::<Vec<Bound<PyAny>>>().unwrap_or_else(|_| vec![value]);
            let items: Vec<_> = items.iter().map(ToString::to_string).collect();
            Ok(Setting { key: key.extract()?, value: items.join(",") })
        };
        let settings = values.iter().map(setting).collect::<PyResult<Vec<_>>>()?;
        let loaded = Arc::new(values.py().detach(|| self.loaded.set(&settings))?);
        Ok(Self { loaded, ..self.clone() })
    }

    fn __repr__(&self) -> String {
        let paths = self.paths.iter().map(|path| format!(", {}", path.display()));
        let texts = (self.paths.len()..self.folders.len()).map(|_| ", text".to_owned());
        let settings = self.loaded.settings().iter().map(|it| format!(", {it}"));
        format!("<Pack: built in{}>", paths.chain(texts).chain(settings).collect::<String>())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Saved,))> {
        Ok((py.get_type::<Self>().getattr("_load")?, (self.save(py),)))
    }

    #[classmethod]
    fn _load(class: &Bound<PyType>, saved: Saved) -> Result<Self> {
        let (py, (paths, folders, settings)) = (class.py(), saved);
        let read = |files: Files| files.into_iter().map(|(at, it)| (at, it.as_bytes(py).to_vec()));
        let folder = |(label, files, assets)| {
            let assets: BTreeMap<_, Bytes> = read(assets).map(|(at, it)| (at, it.into())).collect();
            Folder { label, files: read(files).collect(), assets: Arc::new(assets) }
        };
        let folders = folders.into_iter().map(folder).collect();
        let settings: Vec<_> =
            settings.into_iter().map(|(key, value)| Setting { key, value }).collect();
        py.detach(|| Self::load(folders, paths, &settings)?.with_models())
    }
}

impl Pack {
    /// The built-in packs alone, which are loaded once.
    pub fn built_in() -> Self {
        static BUILT_IN: OnceLock<Arc<mantlet_pack::Pack>> = OnceLock::new();
        let loaded = BUILT_IN.get_or_init(|| mantlet_pack::Pack::built_in().into()).clone();
        Self { loaded, paths: Arc::default(), folders: Arc::default() }
    }

    /// The pack that a `pack=` argument means.
    pub fn of(argument: Option<&Bound<PyAny>>) -> Result<Self> {
        let Some(argument) = argument else { return Ok(Self::built_in()) };
        if let Ok(pack) = argument.cast::<Self>() {
            return Ok(pack.get().clone());
        }
        let wrong = |_| PyTypeError::new_err("`pack` is a path, or a Pack(path, ...) of several");
        Self::new(argument.py(), vec![argument.extract().map_err(wrong)?])
    }

    /// Whether a command line can load it.
    pub fn is_of_files(&self) -> bool {
        self.paths.len() == self.folders.len()
    }

    /// What questions are asked of.
    pub fn desk(&self) -> Desk {
        Desk::of(self.loaded.clone(), self.paths.to_vec())
    }

    /// The same pack with nothing built. It saves only the models that are used from now on.
    pub fn unused(&self) -> Result<Self, PackError> {
        let folders = self.folders.iter().map(|(folder, _)| folder.clone()).collect();
        Self::load(folders, self.paths.to_vec(), self.loaded.settings())
    }

    fn save(&self, py: Python) -> Saved {
        let file = |path: &String, bytes: &[u8]| (path.clone(), PyBytes::new(py, bytes).unbind());
        let folder = |(folder, kept): &(Folder, Arc<Kept>)| {
            let files = folder.files.iter().map(|(path, bytes)| file(path, bytes)).collect();
            let assets = kept.files().iter().map(|(path, bytes)| file(path, &bytes.0)).collect();
            (folder.label.clone(), files, assets)
        };
        let settings = self.loaded.settings().iter().map(|it| (it.key.clone(), it.value.clone()));
        (self.paths.to_vec(), self.folders.iter().map(folder).collect(), settings.collect())
    }

    /// Builds the user's definitions, which reads their models. A mistake is told on first use.
    fn with_models(self) -> Result<Self> {
        for it in self.loaded.list(None)?.iter().filter(|it| !it.built_in) {
            self.loaded.check_one(it.kind, &it.name).ok();
        }
        Ok(self)
    }

    fn load(
        folders: Vec<Folder>,
        paths: Vec<PathBuf>,
        settings: &[Setting],
    ) -> Result<Self, PackError> {
        let keep = |folder: Folder| {
            let kept = Arc::new(Kept { source: folder.assets, files: Mutex::default() });
            (Folder { assets: kept.clone(), ..folder }, kept)
        };
        let folders: Arc<[_]> = folders.into_iter().map(keep).collect();
        let loaded = mantlet_pack::Pack::load(folders.iter().map(|(folder, _)| folder.clone()))?;
        let loaded = if settings.is_empty() { loaded } else { loaded.set(settings)? };
        Ok(Self { loaded: Arc::new(loaded), paths: paths.into(), folders })
    }
}

/// Assets that stay in memory once they are read.
struct Kept {
    source: Arc<dyn Assets>,
    files: Mutex<BTreeMap<String, Bytes>>,
}

impl Kept {
    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Bytes>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Assets for Kept {
    fn read(&self, path: &str) -> Result<Bytes, Fault> {
        let mut files = self.files();
        if !files.contains_key(path) {
            files.insert(path.into(), self.source.read(path)?);
        }
        Ok(files[path].clone())
    }
}
