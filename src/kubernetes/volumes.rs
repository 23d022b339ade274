//! The two names of each in-tree volume driver: its key in a volume, and its provisioner in a storage class.

const PROVISIONERS: [(&str, &str); 13] = [
    ("aws-ebs", "awsElasticBlockStore"),
    ("azure-disk", "azureDisk"),
    ("azure-file", "azureFile"),
    ("cinder", "cinder"),
    ("flocker", "flocker"),
    ("gce-pd", "gcePersistentDisk"),
    ("glusterfs", "glusterfs"),
    ("portworx-volume", "portworxVolume"),
    ("quobyte", "quobyte"),
    ("rbd", "rbd"),
    ("scaleio", "scaleIO"),
    ("storageos", "storageos"),
    ("vsphere-volume", "vsphereVolume"),
];

pub fn of_provisioner(provisioner: &str) -> Option<&'static str> {
    let name = provisioner.strip_prefix("kubernetes.io/")?;
    PROVISIONERS
        .iter()
        .find(|(own, _)| *own == name)
        .map(|(_, key)| *key)
}
